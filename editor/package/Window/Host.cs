using System.Diagnostics;
using System.IO;
using Cc4u.Client;
using UnityEditor;
using UnityEngine;

namespace Cc4u.Window
{
    /// <summary>Owns the client, so that a turn is followed to its end even with the window closed.</summary>
    static class Host
    {
        const string StartedKey = "cc4u.started"; // lasts until the Editor quits

        public static event System.Action Changed;

        /// <summary>Null until the window is first opened.</summary>
        public static AgentClient Client { get; private set; }

        /// <summary>Import workers and batch mode load Editor scripts too.</summary>
        public static bool HasUser => !Application.isBatchMode && !AssetDatabase.IsAssetImportWorkerProcess();

        /// <summary>A refresh in Play mode may reload scripts under the running game.</summary>
        public static bool RefreshWaits => Client.RefreshDue && EditorApplication.isPlayingOrWillChangePlaymode;

        [InitializeOnLoadMethod]
        static void Resume()
        {
            if (SessionState.GetBool(StartedKey, false)) Start();
        }

        public static void Start()
        {
            if (Client != null || !HasUser) return;
            using var editor = Process.GetCurrentProcess();
            Client = new AgentClient(Path.GetDirectoryName(Application.dataPath), editor.Id);
            SessionState.SetBool(StartedKey, true);
            EditorApplication.update += Update;
            EditorApplication.playModeStateChanged += _ => Changed?.Invoke();
            EditorApplication.quitting += Client.Dispose;
            AssemblyReloadEvents.beforeAssemblyReload += Client.Dispose;
        }

        public static void Refresh()
        {
            Client.Refreshing();
            AssetDatabase.Refresh();
        }

        static void Update()
        {
            if (Client.Pump()) Changed?.Invoke();
            if (Client.RefreshDue && !RefreshWaits && !EditorApplication.isCompiling && !EditorApplication.isUpdating) Refresh();
        }
    }
}
