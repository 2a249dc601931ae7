using System.Collections.Generic;
using System.Linq;
using Cc4u.Client;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Cc4u.Window
{
    /// <summary>Puts the selection and the Console's errors into words.</summary>
    static class Attachments
    {
        const int MaxObjects = 100;

        static readonly ErrorLog Errors = new ErrorLog();

        // No public API reads the Console, so errors are gathered as they come.
        [InitializeOnLoadMethod]
        static void Listen()
        {
            if (!Host.HasUser) return;
            Application.logMessageReceivedThreaded += (message, stackTrace, type) =>
            {
                if (type is LogType.Error or LogType.Exception or LogType.Assert) Errors.Add(message, stackTrace);
            };
            CompilationPipeline.compilationStarted += _ => Errors.Clear();
            CompilationPipeline.assemblyCompilationFinished += (_, messages) =>
            {
                foreach (var error in messages.Where(m => m.type == CompilerMessageType.Error)) Errors.Add(error.message, "");
            };
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.ExitingEditMode && !EditorUtility.scriptCompilationFailed) Errors.Clear();
            };
        }

        /// <summary>Null if there are none.</summary>
        public static Attachment OfErrors() => Errors.ToAttachment() ?? (EditorUtility.scriptCompilationFailed
            ? new Attachment("unity://console", "Compile errors", "Unity reports that the scripts don't compile.")
            : null);

        /// <summary>Null if nothing is selected.</summary>
        public static Attachment OfSelection()
        {
            var selected = Selection.objects.Where(item => item != null).ToList();
            if (selected.Count == 0) return null;
            var lines = selected.Take(MaxObjects).Select(item => "- " + Describe(item)).ToList();
            if (selected.Count > MaxObjects) lines.Add($"- and {selected.Count - MaxObjects} more");
            lines.Insert(0, EditorApplication.isPlaying ? "Selected in the Unity Editor, in Play mode:" : "Selected in the Unity Editor:");
            return new Attachment("unity://selection", selected.Count == 1 ? selected[0].name : $"Selection ({selected.Count})", string.Join("\n", lines));
        }

        static string Describe(Object item)
        {
            var asset = AssetDatabase.GetAssetPath(item);
            if (!string.IsNullOrEmpty(asset)) return $"{asset} ({item.GetType().Name} \"{item.name}\")";
            if (item is not GameObject gameObject) return $"{item.GetType().Name} \"{item.name}\", which is in no file";

            var stage = PrefabStageUtility.GetPrefabStage(gameObject);
            var file = stage != null ? stage.assetPath : gameObject.scene.path;
            var place = string.IsNullOrEmpty(file) ? "a scene that has no file" : gameObject.scene.isDirty ? file + " (has unsaved changes)" : file;
            var components = gameObject.GetComponents<Component>().Select(c => c == null ? "a missing script" : c.GetType().Name);
            return $"GameObject {PathOf(gameObject.transform, stage != null ? stage.prefabContentsRoot : null)} in {place}, with {string.Join(", ", components)}";
        }

        // As cc4u's tools address an object. What Prefab Mode puts above the root, such as a canvas, is not in the file.
        static string PathOf(Transform transform, GameObject prefabRoot)
        {
            var (name, parent) = (transform.name, transform.parent);
            if (transform.gameObject == prefabRoot) return name;
            var earlier = SiblingsOf(transform).TakeWhile(sibling => sibling != transform).Count(sibling => sibling.name == name);
            var segment = earlier == 0 ? name : $"{name}[{earlier + 1}]";
            return parent == null ? segment : PathOf(parent, prefabRoot) + "/" + segment;
        }

        static IEnumerable<Transform> SiblingsOf(Transform transform)
        {
            if (transform.parent != null) return transform.parent.Cast<Transform>();
            var scene = transform.gameObject.scene;
            return scene.IsValid() ? scene.GetRootGameObjects().Select(root => root.transform) : Enumerable.Empty<Transform>();
        }
    }
}
