using System.Collections.Generic;
using System.Linq;

namespace Cc4u.Client
{
    /// <summary>The latest distinct errors, each with its count. Any thread may use it.</summary>
    public sealed class ErrorLog
    {
        const int MaxErrors = 30, MaxLength = 2000;

        readonly List<(string text, int count)> errors = new List<(string, int)>();

        public void Add(string message, string stackTrace)
        {
            var text = Passages.Shortened((message.TrimEnd() + "\n" + stackTrace).TrimEnd(), MaxLength);
            lock (errors)
            {
                var known = errors.FindIndex(error => error.text == text);
                if (known >= 0) errors[known] = (text, errors[known].count + 1);
                else errors.Add((text, 1));
                if (errors.Count > MaxErrors) errors.RemoveAt(0);
            }
        }

        public void Clear()
        {
            lock (errors) errors.Clear();
        }

        /// <summary>Null if there are none.</summary>
        public Attachment ToAttachment()
        {
            lock (errors)
            {
                if (errors.Count == 0) return null;
                var texts = errors.Select(error => error.count == 1 ? error.text : $"({error.count} times) {error.text}");
                return new Attachment("unity://console", $"Errors ({errors.Count})", "Errors in Unity's Console:\n\n" + string.Join("\n\n", texts));
            }
        }
    }
}
