package edit

import (
	"errors"
	"fmt"
	"strings"

	"cc4u/internal/nearest"
	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

func (ed *editor) removeListener(op Op) error {
	if op.Property == "" {
		return errors.New(`give the event's "property", as in {"op": "remove_listener", "object": "Play", "property": "onClick", "method": "Menu.Play"}`)
	}
	return ed.changeListeners(op, func(a *assignment, event, calls inspector.Property) error {
		index, err := ed.listenerMeant(event.Path, event.Listeners(), op)
		if err != nil {
			return err
		}
		deleteItem(calls, index)
		return a.finishShift(calls, index)
	})
}

// listenerMeant returns the index of the one listener that fits what was given of an index, a target and a method.
func (ed *editor) listenerMeant(event string, listeners []scene.Listener, op Op) (int, error) {
	if len(listeners) == 0 {
		return 0, fmt.Errorf("%s has no listeners", event)
	}
	isTarget, err := ed.targetTest(op.Target)
	if err != nil {
		return 0, fmt.Errorf("%w\n%s has:%s", err, event, ed.listListeners(listeners))
	}
	var fitting []int
	for i, l := range listeners {
		if (op.Index == nil || *op.Index == i) && isTarget(l) && (op.Method == "" || ed.calls(l, op.Method)) {
			fitting = append(fitting, i)
		}
	}
	switch len(fitting) {
	case 0:
		return 0, fmt.Errorf("no listener of %s fits; it has:%s", event, ed.listListeners(listeners))
	case 1:
		return fitting[0], nil
	}
	return 0, fmt.Errorf(`%d listeners of %s fit; give the "index" of one:%s`, len(fitting), event, ed.listListeners(listeners))
}

func (ed *editor) listListeners(listeners []scene.Listener) string {
	const most = 30
	var text strings.Builder
	for i, l := range listeners[:min(len(listeners), most)] {
		fmt.Fprintf(&text, "\n  [%d] %s", i, ed.asset.DescribeListener(l))
	}
	if len(listeners) > most {
		fmt.Fprintf(&text, "\n  … %d more", len(listeners)-most)
	}
	return text.String()
}

// targetTest tells the listeners that are called on what an address names. An object stands for its components too.
func (ed *editor) targetTest(address string) (func(scene.Listener) bool, error) {
	if address == "" {
		return func(scene.Listener) bool { return true }, nil
	}
	ref, err := ed.resolve(address, ed.class(scene.ClassGameObject))
	named := ed.asset.Resolve(ref)
	return func(l scene.Listener) bool {
		if target := ed.asset.Resolve(l.Target); target != nil && named != nil {
			return target == named || named.IsObject() && target.Owner == named.Owner
		}
		return l.Target.ID == ref.ID && l.Target.GUID == ref.GUID
	}, err
}

// calls takes Method or Class.Method. A property's setter may go without its set_.
func (ed *editor) calls(l scene.Listener, typed string) bool {
	className, method := splitMethod(strings.TrimSuffix(typed, "()"))
	if len(nearest.Same(method, []string{l.Method, strings.TrimPrefix(l.Method, "set_")})) == 0 {
		return false
	}
	target := ed.asset.Resolve(l.Target)
	return className == "" || strings.EqualFold(l.TargetType, lastPart(className)) || target != nil && ed.isOfClass(target, className)
}
