using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Cc4u.Client
{
    public static class Passages
    {
        const int MaxLength = 2000, MaxHeadline = 120;

        // Controls draw as nothing, and those of direction can make a command read as another.
        static readonly Regex Invisible = new Regex(@"[\p{Cc}\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069-[\n\t]]");

        /// <summary>Spells out the characters that a label would hide or obey.</summary>
        public static string Visible(string text) => Invisible.Replace(text.Replace("\r\n", "\n"), found => $"<U+{(int)found.Value[0]:X4}>");

        /// <summary>
        /// Cuts text into pieces for one label each, where possible at a line break, which is dropped.
        /// A label has a limit on its glyphs, and while text streams only the last piece needs a new layout.
        /// </summary>
        public static IEnumerable<string> Of(string text)
        {
            text = Visible(text);
            var start = 0;
            while (text.Length - start > MaxLength)
            {
                var lineBreak = text.LastIndexOf('\n', start + MaxLength, MaxLength);
                var end = lineBreak >= 0 ? lineBreak : Boundary(text, start + MaxLength);
                yield return text.Substring(start, end - start);
                start = Math.Max(end, lineBreak + 1);
            }
            if (start < text.Length) yield return text.Substring(start);
        }

        /// <summary>Cuts a diff into runs of added lines (+), removed lines (-) and others (a space).</summary>
        public static IEnumerable<(char sign, string text)> OfDiff(string diff)
        {
            var lines = Visible(diff).TrimEnd('\n').Split('\n');
            for (int start = 0, end = 1; end <= lines.Length; end++)
            {
                if (end < lines.Length && Sign(lines[end]) == Sign(lines[start])) continue;
                foreach (var passage in Of(string.Join("\n", lines, start, end - start))) yield return (Sign(lines[start]), passage);
                start = end;
            }

            static char Sign(string line) => line != "" && line[0] is '+' or '-' ? line[0] : ' ';
        }

        /// <summary>The start of a text, for a single line.</summary>
        public static string Headline(string text)
        {
            text = Visible(text);
            return Shortened(text, Math.Min((text + "\n").IndexOf('\n'), MaxHeadline));
        }

        internal static string Shortened(string text, int length) => text.Length <= length ? text : text.Substring(0, Boundary(text, length)) + "…";

        // An emoji or a rare Chinese character is two chars.
        static int Boundary(string text, int at) => at > 0 && char.IsSurrogatePair(text, at - 1) ? at - 1 : at;
    }
}
