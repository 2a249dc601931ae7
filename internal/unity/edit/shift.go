package edit

import (
	"fmt"
	"slices"
	"strings"

	"cc4u/internal/unity/scene"
)

// A path counts siblings of the same name, and a component's label those of the same type. So one operation
// can change what the address in a later one means, without its writer having thought of that.

// arrival is when and as what an element got its address.
type arrival struct {
	step int // the operation that made, moved or renamed it, from 1; 0 if it came with its parent or with the file
	nth  int // among those of its name or type
}

// addresses follows what a batch does to addresses.
type addresses struct {
	arrivals map[int64]arrival // of the elements that differ from the file's
	placed   []int64           // those that an operation has made, moved or renamed

	// Of the operation under way:
	arriving []int64
	names    map[int64]string // of the objects that it has looked up
}

// lookUp is asset.Find, and notes an address of the edited asset that may not mean what it was meant to.
func (ed *editor) lookUp(asset *scene.Asset, address string) (*scene.Element, error) {
	e, err := ed.findIn(asset, address)
	if found, _ := ed.labelled(address); err != nil || asset.Path != ed.path || !e.IsObject() || address == fmt.Sprint("#", e.ID) || found.file != "" {
		return e, err
	}
	ed.requireAsSeen(e, address)
	if reason := ed.whyPathShifted(e.Owner, address); reason != "" {
		ed.noteShift(address, reason)
	}
	return e, nil
}

// lookUpComponent is componentOf, with lookUp's care.
func (ed *editor) lookUpComponent(o *scene.Object, name string) (*scene.Element, error) {
	c, err := componentOf(o, name)
	if err != nil || c.Asset().Path != ed.asset.Path || strings.HasPrefix(name, "#") {
		return c, err
	}
	ed.requireAsSeen(c, name)
	if reason := ed.whyShifted(c, strings.HasSuffix(name, "]")); reason != "" {
		ed.noteShift(name, reason)
	}
	return c, nil
}

func (ed *editor) noteShift(address, reason string) {
	if text := fmt.Sprintf("%q %s", address, reason); !slices.Contains(ed.shifted, text) {
		ed.shifted = append(ed.shifted, text)
	}
}

func (b *batch) refuseShifted() error {
	if !b.options.RefuseShifted || len(b.shifted) == 0 {
		return nil
	}
	return fmt.Errorf(`%s; write the address that you mean, or "#fileID", or send this operation in another call`, b.shifted[0])
}

// whyPathShifted looks at each object that the address spells out, and then at others whose paths end like it.
func (ed *editor) whyPathShifted(target *scene.Object, address string) string {
	if ed.step <= 1 {
		return ""
	}
	isNumbered := func(o *scene.Object) bool { return o.Nth() > 1 || strings.Contains(address, o.Name+"[1]") }
	for o, above := target, strings.Count(strings.Trim(address, "/"), "/"); o != nil && above >= 0; o, above = o.Parent, above-1 {
		if reason := ed.whyShifted(o.Element, isNumbered(o)); reason != "" {
			return reason
		}
	}
	if !isNumbered(target) {
		end := scene.ParsePathEnd(address)
		if rival := ed.laterArrival(target.Element, func(e *scene.Element) bool { return e.IsObject() && end.Fits(e.Owner) }); rival != nil {
			return ed.besideNewer(target.Element, rival)
		}
	}
	if address != target.Path() && !ed.wasPlaced(target.Element) {
		if was := ed.formerMeaning(address, target); was != nil && was.ID != target.ID {
			return fmt.Sprintf("was %s (#%d) before this batch, and is now %s (#%d)", labelOf(was), was.ID, target.Path(), target.ID)
		}
	}
	return ""
}

// formerMeaning returns what an address meant before the batch, or nil. The end of a path that the target
// has had all along can't have been another's alone, which spares a search of the whole file.
func (ed *editor) formerMeaning(address string, target *scene.Object) *scene.Element {
	if o := ed.before.AtPath(address); o != nil {
		return o.Element
	}
	if was := ed.before.Element(target.ID); was != nil && was.IsObject() && scene.ParsePathEnd(address).Fits(was.Owner) {
		return nil
	}
	was, _ := ed.before.Find(address)
	return was
}

// whyShifted compares an element with those of its name or type beside it.
func (ed *editor) whyShifted(e *scene.Element, isNumbered bool) string {
	got := ed.arrivalOf(e)
	if got.nth != e.Nth() && (got.step == 0 || len(peersOf(e)) > 1) {
		return fmt.Sprintf("counts after the earlier operations: %s is now %s, which was number %d of its name", labelOf(e), ed.identify(e), got.nth)
	}
	if got.step > 0 {
		for _, peer := range peersOf(e) {
			if peer != e && ed.arrivalOf(peer).nth == e.Nth() {
				return fmt.Sprintf("is now the one that operation %d put there, and the former %s is %s", got.step, labelOf(e), ed.identify(peer))
			}
		}
	}
	if isNumbered {
		return ""
	}
	if rival := ed.laterArrival(e, func(other *scene.Element) bool { return arePeers(e, other) }); rival != nil {
		return ed.besideNewer(e, rival)
	}
	return ""
}

func (ed *editor) besideNewer(e, newer *scene.Element) string {
	return fmt.Sprintf("means the older %s[1], and not %s, which operation %d put there", labelOf(e), labelOf(newer), ed.arrivalOf(newer).step)
}

// identify names an element in a way that holds if the batch is sent again.
func (ed *editor) identify(e *scene.Element) string {
	if ed.before.Element(e.ID) == nil {
		return "one that this batch made"
	}
	return fmt.Sprint("#", e.ID)
}

func labelOf(e *scene.Element) string {
	if e.IsObject() {
		return e.Owner.Path()
	}
	return e.Label()
}

func (ed *editor) arrivalOf(e *scene.Element) arrival {
	if got, ok := ed.addresses.arrivals[e.ID]; ok {
		return got
	}
	if was := ed.before.Element(e.ID); was != nil {
		return arrival{nth: was.Nth()}
	}
	return arrival{nth: e.Nth()}
}

// laterArrival returns an element that fits, and that an operation placed after e.
func (ed *editor) laterArrival(e *scene.Element, fits func(*scene.Element) bool) *scene.Element {
	step := ed.arrivalOf(e).step
	for _, id := range ed.addresses.placed {
		if other := ed.asset.Element(id); other != nil && other != e && fits(other) && ed.arrivalOf(other).step > step {
			return other
		}
	}
	return nil
}

// wasPlaced reports whether an operation has given the element, or an object above it, its address.
func (ed *editor) wasPlaced(e *scene.Element) bool {
	for o := e.Owner; o != nil; o = o.Parent {
		if ed.addresses.arrivals[o.ID].step > 0 {
			return true
		}
	}
	return ed.addresses.arrivals[e.ID].step > 0
}

// arePeers reports whether only a number tells two addresses apart.
func arePeers(x, y *scene.Element) bool {
	if x.IsObject() != y.IsObject() || x.Owner == nil || y.Owner == nil {
		return false
	}
	if x.IsObject() {
		return x.Owner.Parent == y.Owner.Parent && x.Owner.Name == y.Owner.Name
	}
	return x.Owner == y.Owner && x.Type == y.Type
}

// peersOf includes the element itself.
func peersOf(e *scene.Element) (peers []*scene.Element) {
	if !e.IsObject() {
		return slices.DeleteFunc(slices.Clone(e.Owner.Components), func(c *scene.Element) bool { return c.Type != e.Type })
	}
	for _, o := range e.Owner.Siblings() {
		if o.Name == e.Owner.Name {
			peers = append(peers, o.Element)
		}
	}
	return peers
}

// noteName lets recordArrivals tell whether the operation renames an object.
func (a *addresses) noteName(o *scene.Object) {
	if _, noted := a.names[o.ID]; !noted {
		a.names[o.ID] = o.Name
	}
}

// recordArrivals keeps the addresses that the operation has given.
func (ed *editor) recordArrivals() {
	a := &ed.addresses
	for id, name := range a.names {
		if e := ed.asset.Element(id); e != nil && e.Owner.Name != name {
			a.arriving = append(a.arriving, id)
		}
	}
	for _, id := range a.arriving {
		e := ed.asset.Element(id)
		if e == nil {
			continue
		}
		if _, known := a.arrivals[id]; !known && ed.before.Element(id) == nil {
			for _, part := range elementsBelow(e) {
				a.arrivals[part.ID] = arrival{nth: part.Nth()}
			}
		}
		a.arrivals[id], a.placed = arrival{ed.step, e.Nth()}, append(a.placed, id)
	}
	a.arriving, a.names = nil, map[int64]string{}
}
