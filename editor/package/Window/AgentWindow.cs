using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace Cc4u.Window
{
    sealed class AgentWindow : EditorWindow, IHasCustomMenu
    {
        const string StylePath = "Packages/com.cc4u.editor/Window/Window.uss";

        [MenuItem("Window/cc4u")]
        static void Open() => GetWindow<AgentWindow>("cc4u");

        void CreateGUI()
        {
            Host.Start();
            if (Host.Client == null) return;
            minSize = new Vector2(320, 320);
            var style = AssetDatabase.LoadAssetAtPath<StyleSheet>(StylePath);
            if (style != null) rootVisualElement.styleSheets.Add(style);

            var view = new MainView(Host.Client, text => ShowNotification(new GUIContent(text)));
            view.Root.RegisterCallback<AttachToPanelEvent>(_ =>
            {
                Host.Changed += view.Update;
                view.Update();
            });
            view.Root.RegisterCallback<DetachFromPanelEvent>(_ => Host.Changed -= view.Update);
            rootVisualElement.Add(view.Root);
        }

        public void AddItemsToMenu(GenericMenu menu)
        {
            if (Host.Client == null) return;
            menu.AddItem(new GUIContent("Enter Sends"), Composer.EnterSends, () => Composer.EnterSends = !Composer.EnterSends);
            menu.AddItem(new GUIContent("Choose Program..."), false, MainView.ChooseProgram);
            menu.AddItem(new GUIContent("Reconnect"), false, Host.Client.Reconnect);
        }
    }
}
