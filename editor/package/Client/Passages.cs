using System;
using System.Collections.Generic;

namespace Cc4u.Client
{
    public static class Passages
    {
        const int MaxLength = 2000, MaxHeadline = 120;

        /// <summary>
        /// Cuts text into pieces for one label each, where possible at a line break, which is dropped.
        /// A label has a limit on its glyphs, and while text streams only the last piece needs a new layout.
        /// </summary>
        public static IEnumerable<string> Of(string text)
        {
            var start = 0;
            while (text.Length - start > MaxLength)
            {
                var lineBreak = text.LastIndexOf('\n', start + MaxLength, MaxLength);
                var end = lineBreak >= 0 ? lineBreak : start + MaxLength - (char.IsLowSurrogate(text[start + MaxLength]) ? 1 : 0);
                yield return text.Substring(start, end - start);
                start = Math.Max(end, lineBreak + 1);
            }
            if (start < text.Length) yield return text.Substring(start);
        }

        /// <summary>Cuts a diff into runs of added lines (+), removed lines (-) and others (a space).</summary>
        public static IEnumerable<(char sign, string text)> OfDiff(string diff)
        {
            var lines = diff.TrimEnd('\n').Split('\n');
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
            var end = Math.Min((text + "\n").IndexOf('\n'), MaxHeadline);
            return end == text.Length ? text : text.Substring(0, char.IsLowSurrogate(text[end]) ? end - 1 : end) + "…";
        }
    }
}
