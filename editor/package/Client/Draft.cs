using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Cc4u.Client
{
    /// <summary>Something from the Editor that goes along with a message.</summary>
    public sealed class Attachment
    {
        public readonly string Uri, Label, Text;

        public Attachment(string uri, string label, string text) => (Uri, Label, Text) = (uri, label, text);
    }

    /// <summary>A message that the user is writing. A change makes a new one.</summary>
    public sealed class Draft
    {
        public static readonly Draft Empty = new Draft("", Array.Empty<Attachment>());

        public readonly string Text;
        public readonly IReadOnlyList<Attachment> Attachments;

        Draft(string text, IReadOnlyList<Attachment> attachments) => (Text, Attachments) = (text, attachments);

        public bool IsBlank => string.IsNullOrWhiteSpace(Text);

        /// <summary>The text as the server will echo it: half a surrogate pair, which a text field can leave, doesn't survive UTF-8.</summary>
        internal string Said => Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(Text.Trim()));

        internal bool IsCommand => Said.StartsWith("/", StringComparison.Ordinal);

        public Draft WithText(string text) => new Draft(text, Attachments);

        /// <summary>Replaces any attachment of the same URI.</summary>
        public Draft With(Attachment attachment) => new Draft(Text, Without(attachment).Attachments.Append(attachment).ToList());

        public Draft Without(Attachment attachment) => new Draft(Text, Attachments.Where(a => a.Uri != attachment.Uri).ToList());

        internal Draft FollowedBy(Draft later) =>
            later.Attachments.Aggregate(later.IsBlank ? this : WithText(Text + "\n\n" + later.Text), (draft, a) => draft.With(a));

        internal Json ToPrompt() => Json.List(Attachments
            .Select(a => new Json { ["type"] = "resource", ["resource"] = new Json { ["uri"] = a.Uri, ["text"] = a.Text } })
            .Prepend(new Json { ["type"] = "text", ["text"] = Said }));

        internal string ToPlainText() => string.Join("\n\n", Attachments.Select(a => a.Text).Prepend(Said));

        internal Json ToJson() => new Json
        {
            ["text"] = Text,
            ["attachments"] = Json.List(Attachments.Select(a => new Json { ["uri"] = a.Uri, ["label"] = a.Label, ["text"] = a.Text })),
        };

        internal static Draft FromJson(Json saved) => new Draft(
            saved["text"].Text,
            saved["attachments"].Items.Select(a => new Attachment(a["uri"].Text, a["label"].Text, a["text"].Text)).ToList());
    }
}
