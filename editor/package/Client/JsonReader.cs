using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace Cc4u.Client
{
    sealed class JsonReader
    {
        const int MaxDepth = 200; // a stack overflow would take the Editor down

        static readonly Regex Number = new Regex(@"\G-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?");

        readonly string text;
        int at;

        public JsonReader(string text) => this.text = text;

        public Json ReadAll()
        {
            var value = ReadValue(0);
            SkipSpace();
            return at == text.Length ? value : throw Expected("the end");
        }

        Json ReadValue(int depth)
        {
            if (depth > MaxDepth) throw Expected("less nesting");
            if (Take("\"")) return ReadString();
            if (Take("{")) return ReadObject(depth + 1);
            if (Take("[")) return ReadList(depth + 1);
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return Json.Null;

            var digits = Number.Match(text, at).Value;
            if (!double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out var number) || double.IsInfinity(number))
                throw Expected("a value");
            at += digits.Length;
            return number;
        }

        Json ReadObject(int depth)
        {
            var members = new Json();
            if (Take("}")) return members;
            do
            {
                Require("\"");
                var name = ReadString();
                Require(":");
                members[name] = ReadValue(depth);
            } while (Take(","));
            Require("}");
            return members;
        }

        Json ReadList(int depth)
        {
            var items = new List<Json>();
            if (Take("]")) return Json.List(items);
            do items.Add(ReadValue(depth));
            while (Take(","));
            Require("]");
            return Json.List(items);
        }

        string ReadString()
        {
            var result = new StringBuilder();
            while (at < text.Length && text[at] >= ' ')
            {
                var c = text[at++];
                if (c == '"') return result.ToString();
                result.Append(c == '\\' ? ReadEscape() : c);
            }
            throw Expected("a closing quote");
        }

        char ReadEscape()
        {
            var simple = at < text.Length ? "\"\\/bfnrt".IndexOf(text[at]) : -1;
            if (simple >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            if (at + 5 > text.Length || text[at] != 'u' ||
                !ushort.TryParse(text.Substring(at + 1, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var unit))
                throw Expected("an escape");
            at += 5;
            return (char)unit;
        }

        bool Take(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
            at += token.Length;
            return true;
        }

        void Require(string token)
        {
            if (!Take(token)) throw Expected(token);
        }

        void SkipSpace()
        {
            while (at < text.Length && text[at] is ' ' or '\t' or '\r' or '\n') at++;
        }

        FormatException Expected(string what) => new FormatException($"Bad JSON: expected {what} at character {at + 1}.");
    }
}
