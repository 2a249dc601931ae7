using System;
using System.Linq;
using Cc4u.Client;
using UnityEditor;
using UnityEngine.UIElements;

namespace Cc4u.Window
{
    sealed class SessionsPage
    {
        const int Page = 50;

        readonly AgentClient client;
        readonly Action showChat;
        readonly Rows<(string id, string title, string updated, bool current)> rows;
        readonly Button more;
        int limit = Page;

        public SessionsPage(AgentClient client, Action showChat)
        {
            (this.client, this.showChat) = (client, showChat);
            rows = new(Ui.Box("entries"), row => MakeRow(row.id, row.title, row.updated, row.current));
            more = Ui.Button("Show more", () =>
            {
                limit += Page;
                Update();
            });
            Root = new ScrollView(ScrollViewMode.Vertical).Styled("fill").Holding(new[] { rows.Root, more });
        }

        public VisualElement Root { get; }

        public void Update()
        {
            rows.Update(client.Sessions.Take(limit).Select(s => (s.Id, s.Title, $"{s.Updated?.LocalDateTime:g}", s.Id == client.Conversation.Id)));
            more.Show(client.Sessions.Count > limit);
            Root.SetEnabled(client.CanSwitch);
        }

        VisualElement MakeRow(string id, string title, string updated, bool current)
        {
            var shownTitle = title == "" ? "Untitled" : title;
            var open = Ui.Button(shownTitle, () =>
            {
                client.SwitchTo(id);
                showChat();
            }).Styled("fold").Styled("fill").Styled(current ? "strong" : "other");

            var name = new TextField { isDelayed = true, value = title }.Styled("fill");
            name.Show(false);
            name.RegisterValueChangedCallback(_ =>
            {
                if (name.value != title) client.Rename(id, name.value);
            });

            var renaming = false;
            var rename = Ui.Button("Rename", () =>
            {
                renaming = !renaming;
                open.Show(!renaming);
                name.Show(renaming);
                if (renaming) name.schedule.Execute(name.Focus); // once it has been laid out
            });
            var delete = Ui.Button("Delete", () =>
            {
                if (EditorUtility.DisplayDialog("Delete this session?", shownTitle + "\n\nIts checkpoints go with it.", "Delete", "Cancel")) client.Delete(id);
            });
            return Ui.Box("line", open, name, Ui.Label(updated, "dim"), rename, delete);
        }
    }
}
