using System.Linq;
using Cc4u.Client;
using UnityEngine.UIElements;

namespace Cc4u.Window
{
    sealed class TasksPage
    {
        const int MaxRows = 200;

        readonly AgentClient client;
        readonly Label summary = Ui.Label("", "dim");
        readonly Rows<BoardTask> rows = new Rows<BoardTask>(new ScrollView(ScrollViewMode.Vertical).Styled("fill"), MakeRow);

        public TasksPage(AgentClient client)
        {
            this.client = client;
            Root = Ui.Box("fill", Ui.Box("entry", summary), rows.Root);
        }

        public VisualElement Root { get; }

        public void Update()
        {
            var tasks = client.Tasks;
            summary.text = tasks.Count == 0 ? "No tasks." : $"{tasks.Count(task => task.Status == "completed")} of {tasks.Count} completed.";
            if (tasks.Count > MaxRows) summary.text += " `cc4u tasks` lists them all.";
            rows.Update(tasks.OrderBy(task => task.Status == "completed").Take(MaxRows));
        }

        static VisualElement MakeRow(BoardTask task)
        {
            var owner = task.Owner == "" ? "" : $" ({task.Owner})";
            var waits = task.BlockedBy.Count == 0 ? "" : ", waits for #" + string.Join(", #", task.BlockedBy);
            return Ui.Box("entry",
                Ui.Label($"{Ui.Mark(task.Status)} #{task.Id} {task.Subject}{owner}{waits}", "text").Styled(task.Status),
                Ui.Box("dim").WithText(task.Description));
        }
    }
}
