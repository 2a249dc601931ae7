using System;
using System.Collections.Generic;
using System.Linq;

namespace Cc4u.Client
{
    /// <summary>The state of the session on show.</summary>
    public sealed class Conversation
    {
        readonly List<Approval> approvals = new List<Approval>();

        internal Conversation(string id) => Id = id;

        /// <summary>Empty until the server has made the session.</summary>
        public string Id { get; }

        public Transcript Transcript { get; } = new Transcript();
        public IReadOnlyList<Approval> Approvals => approvals;
        public IReadOnlyList<Todo> Todos { get; private set; } = Array.Empty<Todo>();
        public IReadOnlyList<Choice> Modes { get; private set; } = Array.Empty<Choice>();
        public IReadOnlyList<Choice> Commands { get; private set; } = Array.Empty<Choice>();
        public string Usage { get; private set; } = "";
        public string Mode { get; internal set; } = "";
        public string Title { get; internal set; } = "";
        public bool Running { get; private set; }

        /// <summary>The last message that was sent during the turn, until the model reads it.</summary>
        public string Unread { get; internal set; } = "";

        internal void SetModes(Json modes)
        {
            Modes = modes["availableModes"].Items.Select(mode => new Choice(mode["id"], mode["name"])).ToList();
            Mode = modes["currentModeId"].Text;
        }

        internal void Apply(Json message)
        {
            var parameters = message["params"];
            switch (message["method"].Text)
            {
                case "session/update":
                    Update(parameters["update"]);
                    break;
                case "session/request_permission":
                    approvals.Add(new Approval(message["id"], parameters));
                    break;
                case "_cc4u/turn":
                    Running = parameters["running"].IsTrue;
                    Unread = "";
                    break;
                case "_cc4u/retract":
                    Transcript.Retract(parameters["messageId"].Text);
                    break;
                case "_cc4u/reset":
                    Transcript.Clear();
                    approvals.Clear();
                    Todos = Array.Empty<Todo>();
                    break;
            }
        }

        internal bool Remove(Approval approval) => approvals.Remove(approval);

        internal void Withdraw(Json requestId) => approvals.RemoveAll(a => a.RequestId.ToString() == requestId.ToString());

        internal void WithdrawAll() => approvals.Clear();

        void Update(Json update)
        {
            switch (update["sessionUpdate"].Text)
            {
                case "plan":
                    Todos = update["entries"].Items.Select(entry => new Todo(entry)).ToList();
                    break;
                case "usage_update":
                    Usage = DescribeUsage(update);
                    break;
                case "current_mode_update":
                    Mode = update["currentModeId"].Text;
                    break;
                case "session_info_update":
                    Title = update["title"].TextOr(Title);
                    break;
                case "available_commands_update":
                    Commands = update["availableCommands"].Items.Select(command => new Choice(command["name"], command["description"])).ToList();
                    break;
                case "user_message_chunk":
                    Unread = "";
                    Transcript.Apply(update);
                    break;
                default:
                    Transcript.Apply(update);
                    break;
            }
        }

        static string DescribeUsage(Json update)
        {
            var (size, totals, cost) = (update["size"].Integer, update["_meta"]["cc4u"], update["cost"]);
            if (size == 0) return "";
            var tokens = FormattableString.Invariant(
                $"context {update["used"].Integer * 100 / size}% of {size:N0} · {totals["inputTokens"].Integer:N0} in · {totals["outputTokens"].Integer:N0} out");
            return cost["amount"].Number > 0 ? FormattableString.Invariant($"{tokens} · {cost["amount"].Number:0.00##} {cost["currency"].Text}") : tokens;
        }
    }
}
