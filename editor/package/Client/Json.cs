using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Cc4u.Client
{
    /// <summary>A JSON value. What is absent, or of another type, reads as empty.</summary>
    public sealed class Json
    {
        public static readonly Json Null = new Json(null);

        readonly object content;

        /// <summary>Makes an object, to be filled by an initializer.</summary>
        public Json() => content = new Dictionary<string, Json>();

        Json(object content) => this.content = content;

        public static Json List(IEnumerable<Json> items) => new Json(items.ToList());
        public static Json List(params Json[] items) => new Json(items.ToList());

        /// <exception cref="FormatException">The text is not JSON.</exception>
        public static Json Parse(string text) => new JsonReader(text).ReadAll();

        public static implicit operator Json(string text) => new Json(text);
        public static implicit operator Json(double number) => new Json(number);
        public static implicit operator Json(bool truth) => new Json(truth);

        public Json this[string name]
        {
            get => content is Dictionary<string, Json> members && members.TryGetValue(name, out var member) ? member : Null;
            set => ((Dictionary<string, Json>)content)[name] = value ?? Null;
        }

        public bool IsNull => content == null;
        public bool IsTrue => content is true;
        public string Text => content as string ?? "";
        public double Number => content is double number ? number : 0;
        public long Integer => (long)Number;
        public IReadOnlyList<Json> Items => content as IReadOnlyList<Json> ?? Array.Empty<Json>();

        public string TextOr(string fallback) => content as string ?? fallback;

        /// <summary>The value as JSON, on one line.</summary>
        public override string ToString() => Write(new StringBuilder()).ToString();

        StringBuilder Write(StringBuilder output)
        {
            var separator = "";
            switch (content)
            {
                case string text:
                    return Quote(output, text);
                case double number:
                    return output.Append(number.ToString("R", CultureInfo.InvariantCulture));
                case bool truth:
                    return output.Append(truth ? "true" : "false");
                case List<Json> items:
                    output.Append('[');
                    foreach (var item in items)
                    {
                        item.Write(output.Append(separator));
                        separator = ",";
                    }
                    return output.Append(']');
                case Dictionary<string, Json> members:
                    output.Append('{');
                    foreach (var member in members)
                    {
                        member.Value.Write(Quote(output.Append(separator), member.Key).Append(':'));
                        separator = ",";
                    }
                    return output.Append('}');
                default:
                    return output.Append("null");
            }
        }

        static StringBuilder Quote(StringBuilder output, string text)
        {
            output.Append('"');
            foreach (var c in text)
            {
                if (c == '"' || c == '\\') output.Append('\\').Append(c);
                else if (c == '\n') output.Append("\\n");
                else if (c < ' ') output.Append("\\u").Append(((int)c).ToString("x4"));
                else output.Append(c);
            }
            return output.Append('"');
        }
    }
}
