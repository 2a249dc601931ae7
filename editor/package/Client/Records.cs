using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

// What the server reports. None of it changes once made, so a view can compare by reference.
namespace Cc4u.Client
{
    /// <summary>A permission mode, a command, or an answer to an approval.</summary>
    public sealed class Choice
    {
        public readonly string Id, Label;

        internal Choice(Json id, Json label) => (Id, Label) = (id.Text, label.Text);
    }

    public sealed class Approval
    {
        internal readonly Json RequestId;
        public readonly string Title, Reason, Diff;

        /// <summary>The whole command or input, of which the title may have only the start.</summary>
        public readonly string Details;

        public readonly IReadOnlyList<Choice> Options;

        internal Approval(Json requestId, Json request)
        {
            var call = request["toolCall"];
            RequestId = requestId;
            Title = call["title"].Text;
            Reason = call["_meta"]["cc4u"]["reason"].Text;
            Diff = call["_meta"]["cc4u"]["diff"].Text;
            Details = Transcript.TextOf(call["content"]);
            Options = request["options"].Items.Select(option => new Choice(option["optionId"], option["name"])).ToList();
        }
    }

    public sealed class Todo
    {
        public readonly string Content, Status;

        internal Todo(Json entry) => (Content, Status) = (entry["content"].Text, entry["status"].Text);
    }

    public sealed class BoardTask
    {
        public readonly long Id;
        public readonly string Subject, Description, Status, Owner;
        public readonly IReadOnlyList<long> BlockedBy;

        internal BoardTask(Json task)
        {
            Id = task["id"].Integer;
            Subject = task["subject"].Text;
            Description = task["description"].Text;
            Status = task["status"].Text;
            Owner = task["owner"].Text;
            BlockedBy = task["blockedBy"].Items.Select(id => id.Integer).ToList();
        }
    }

    public sealed class SessionInfo
    {
        public readonly string Id, Title;
        public readonly DateTimeOffset? Updated;

        internal SessionInfo(Json session)
        {
            Id = session["sessionId"].Text;
            Title = session["title"].Text;
            if (DateTimeOffset.TryParse(session["updatedAt"].Text, CultureInfo.InvariantCulture, DateTimeStyles.None, out var time)) Updated = time;
        }
    }
}
