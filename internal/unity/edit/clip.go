package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/animation"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

const (
	clipID    = animation.ClassClip * idsPerClass
	eventList = "m_Events"
)

func (ed *editor) newClip(op Op) error {
	ed.insertMain(animation.ClassClip, ed.newEngineObject(animation.ClassClip))
	members, err := membersOf(op, `{"loop": true, "frameRate": 12}`)
	for i := 0; i < len(members) && err == nil; i++ {
		err = ed.setClipField(members[i].Key, members[i])
	}
	return err
}

// clip reads the clip anew, as is needed after each commit. It is nil for any other file.
func (ed *editor) clip() *animation.Clip { return animation.ClipOf(ed.asset) }

func (ed *editor) requireClip() (*animation.Clip, error) {
	switch c := ed.clip(); {
	case c == nil:
		return nil, fmt.Errorf(`%s is no animation clip; give an .anim as the "file"`, ed.path)
	case ed.hasOldPrefabs():
		return nil, ed.requireModern()
	default:
		return c, nil
	}
}

// setInClip does a set in a clip, whose length may follow from it.
func (ed *editor) setInClip(op Op) error {
	if _, err := ed.find(op.Object, op.Component); err != nil {
		return fmt.Errorf("%w\nTo animate a property, use set_curve", err)
	}
	in, err := inspector.ParseJSON(op.Value)
	if err != nil {
		return err
	}
	return ed.setClipField(op.Property, in)
}

func (ed *editor) setClipField(property string, in inspector.Input) error {
	if ed.err != nil {
		return ed.err
	}
	if isOneOf(property, "length", "duration") {
		return errors.New("a clip ends with its last key or event; move those, or set the speed of its state")
	}
	was := ed.clip()
	loopTime := func(c *animation.Clip) string { return c.Doc.Body.Get(animation.Settings).Get("m_LoopTime").Text() }
	if err := ed.setAt(was.ID, "", property, in); err != nil || ed.err != nil {
		return err
	}
	switch now := ed.clip(); {
	case now.FrameRate() <= 0 && was.FrameRate() > 0:
		return errors.New("the frame rate must be above 0")
	case now.IsLegacy() && loopTime(now) != loopTime(was):
		ed.warn(`a legacy clip loops by its "wrapMode" alone`)
	case now.StopTime() != was.StopTime():
		ed.updateLength()
	}
	return nil
}

func (ed *editor) updateLength() {
	if c := ed.clip(); ed.err == nil {
		ed.revise(c.ID, func(body *scene.Value) {
			if stop := body.Get(animation.Settings).Get("m_StopTime"); stop != nil {
				stop.Text = animation.Number(c.StopTime())
			}
		})
	}
}

const eventExample = `{"op": "add_event", "method": "Step", "value": {"time": 0.5, "string": "left"}}`

// addEvent keeps the events in the order of their time, as Unity does.
func (ed *editor) addEvent(op Op) error {
	c, err := ed.requireClip()
	if err != nil {
		return err
	}
	in, _ := inspector.ParseJSON(op.Value) // what is no object has no time
	if in.Kind == inspector.Number {
		in = inspector.Members(in.As("time"))
	}
	given, _ := in.Get("time")
	time, err := readFloat(given)
	method := cmp.Or(op.Method, op.Name)
	if method == "" || err != nil || time < 0 {
		return errors.New(`give the "method", and its time in seconds, as in ` + eventExample)
	}
	position := slices.IndexFunc(c.Events, func(event yaml.Node) bool { return animation.TimeOf(event) > time })
	if position < 0 {
		position = len(c.Events)
	}
	if len(c.Curves) > 0 && time > c.StopTime() {
		ed.warn("the clip ended at %s s, and now lasts until the event", animation.Number(c.StopTime()))
	}
	event := ed.newItem(c.Element, eventList)
	event.Get("functionName").Text = lastPart(method) // any script beside the Animator may have it
	ed.revise(c.ID, func(body *scene.Value) {
		list := listIn(body, eventList)
		list.Children = slices.Insert(list.Children, position, event)
	})
	for _, member := range in.Children {
		if err := ed.setAt(c.ID, fmt.Sprintf("%s[%d].", eventList, position), member.Key, member); err != nil {
			return err
		}
	}
	ed.updateLength()
	return nil
}

// removeEvent takes the event at an index, or all that call a method.
func (ed *editor) removeEvent(op Op) error {
	c, err := ed.requireClip()
	if err != nil {
		return err
	}
	method := lastPart(cmp.Or(op.Method, op.Name))
	if method == "" && op.Index == nil {
		return errors.New(`give the "method", or the "index" that show prints`)
	}
	var methods []string
	edits := ed.draft.RemoveItems(c.Doc.Body.Get(eventList), func(i int, event yaml.Node) bool {
		methods = append(methods, event.Get("functionName").Text())
		return (method == "" || methods[i] == method) && (op.Index == nil || *op.Index == i)
	})
	if len(edits) == 0 {
		if op.Index != nil {
			method += "[" + strconv.Itoa(*op.Index) + "]"
		}
		return fmt.Errorf("the clip has no event %s%s", method, nearest.Suggest(method, slices.Compact(methods)))
	}
	if before := animation.ClipOf(ed.before); op.Index != nil && before != nil && len(before.Events) != len(c.Events) {
		ed.noteShift(strconv.Itoa(*op.Index), "counts the events as an earlier operation of this call has left them")
	}
	ed.commit(edits...)
	ed.updateLength()
	return nil
}
