using System.Collections.Generic;
using System.Linq;

namespace Cc4u.Client
{
    /// <summary>What has to outlast a domain reload. The server has the rest.</summary>
    sealed class Memory
    {
        const string FileName = "window.json";

        readonly UserFiles files;
        string saved;

        public string SessionId;

        /// <summary>Nothing was said in that session, so the server drops it when it exits.</summary>
        public bool Blank;

        public Draft Draft;

        /// <summary>A message that was sent but is not known to have arrived, or null.</summary>
        public Draft Unconfirmed;

        /// <summary>How often the transcript had that message before: "go on" may well be said twice.</summary>
        public int SaidBefore;

        /// <summary>The sessions with a turn whose end has not been seen.</summary>
        public readonly HashSet<string> Working;

        public bool RefreshDue;

        public Memory(UserFiles files)
        {
            this.files = files;
            var content = files.Read(FileName);
            SessionId = content["session"].Text;
            Blank = content["blank"].IsTrue;
            Draft = Draft.FromJson(content["draft"]);
            Unconfirmed = content["unconfirmed"].IsNull ? null : Draft.FromJson(content["unconfirmed"]);
            SaidBefore = (int)content["saidBefore"].Integer;
            Working = new HashSet<string>(content["working"].Items.Select(id => id.Text));
            RefreshDue = content["refreshDue"].IsTrue;
        }

        public void Save()
        {
            var content = new Json
            {
                ["session"] = SessionId,
                ["blank"] = Blank,
                ["draft"] = Draft.ToJson(),
                ["unconfirmed"] = Unconfirmed?.ToJson(),
                ["saidBefore"] = SaidBefore,
                ["working"] = Json.List(Working.Select(id => (Json)id)),
                ["refreshDue"] = RefreshDue,
            };
            var text = content.ToString();
            if (text == saved) return;
            files.Write(FileName, content);
            saved = text;
        }
    }
}
