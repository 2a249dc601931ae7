using System;
using System.Collections.Generic;
using System.Linq;
using Cc4u.Client;
using UnityEngine.UIElements;

namespace Cc4u.Window
{
    /// <summary>Shows the end of a transcript, and follows it unless the user has scrolled up.</summary>
    sealed class TranscriptView
    {
        const int Page = 100;
        const float NearEnd = 20;

        readonly ScrollView scroll = new ScrollView(ScrollViewMode.Vertical).Styled("fill");
        readonly VisualElement list = Ui.Box("entries");
        readonly List<EntryView> views = new List<EntryView>();
        readonly Button earlier;

        Transcript transcript;
        int limit = Page;
        bool following = true;

        public TranscriptView()
        {
            earlier = Ui.Button("Show earlier", () =>
            {
                limit += Page;
                Update(transcript);
            });
            scroll.Add(earlier);
            scroll.Add(list);
            var bar = scroll.verticalScroller;
            bar.valueChanged += value => following = value >= bar.highValue - NearEnd;
            scroll.contentContainer.RegisterCallback<GeometryChangedEvent>(_ => Follow());
            scroll.contentViewport.RegisterCallback<GeometryChangedEvent>(_ => Follow());
        }

        public VisualElement Root => scroll;

        public void Update(Transcript current)
        {
            if (current != transcript) (transcript, limit, following) = (current, Page, true);
            var first = Math.Max(0, transcript.Entries.Count - limit);
            var wanted = transcript.Entries.Skip(first).ToList();
            earlier.Show(first > 0);

            var keep = new HashSet<Entry>(wanted);
            for (var i = views.Count - 1; i >= 0; i--)
            {
                if (keep.Contains(views[i].Entry)) continue;
                views.RemoveAt(i);
                list.RemoveAt(i);
            }
            for (var i = 0; i < wanted.Count; i++)
            {
                if (i == views.Count || views[i].Entry != wanted[i])
                {
                    views.Insert(i, new EntryView(wanted[i]));
                    list.Insert(i, views[i].Root);
                }
                views[i].Update();
            }
        }

        void Follow()
        {
            if (following) scroll.verticalScroller.value = scroll.verticalScroller.highValue;
        }
    }
}
