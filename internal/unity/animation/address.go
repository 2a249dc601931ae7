package animation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/nearest"
)

// Part is a *Parameter, a *Layer, a *State or a *Transition.
type Part interface {
	// Address tells it from the others of its kind.
	Address() string
	Kind() string
}

// The kinds of part.
const (
	KindParameter  = "parameter"
	KindLayer      = "layer"
	KindState      = "state"
	KindTransition = "transition"
)

const arrow = " -> "

// Address is its name.
func (p *Parameter) Address() string { return p.Name }

// Address is its name.
func (l *Layer) Address() string { return l.Name }

// Address is its name, after as many of the state machines around it as it takes: "Idle", or "Upper Body/Idle".
func (s *State) Address() string {
	address := s.Name
	for outer := s.Parent; len(s.controller.statesAt(address)) != 1; outer = outer.Parent {
		if outer == nil {
			return fmt.Sprint("#", s.ID)
		}
		address = outer.Name + "/" + address
	}
	return address
}

// Address is "Idle -> Run", with [2] for the second between the same ends.
func (t *Transition) Address() string {
	address := t.From.String() + arrow + t.To.String()
	if nth := slices.Index(t.Parallel(), t) + 1; nth > 1 {
		address += "[" + strconv.Itoa(nth) + "]"
	}
	return address
}

// Kind is KindParameter.
func (*Parameter) Kind() string { return KindParameter }

// Kind is KindLayer.
func (*Layer) Kind() string { return KindLayer }

// Kind is KindState, also for a state machine.
func (*State) Kind() string { return KindState }

// Kind is KindTransition.
func (*Transition) Kind() string { return KindTransition }

func (e End) String() string {
	switch {
	case e.State == nil:
		return "Missing"
	case e.Node == "":
		return e.State.Address()
	case e.Node == Exit || e.State.Parent == nil: // the other end tells the layer
		return e.Node
	}
	return e.State.Address() + "/" + e.Node
}

func lastName(path string) string { return strings.ToLower(path[strings.LastIndex(path, "/")+1:]) }

func (s *State) path() string {
	if s.Parent == nil {
		return s.Name
	}
	return s.Parent.path() + "/" + s.Name
}

// statesAt returns those whose path ends in an address: in its letter case if there are any, and else in another.
func (c *Controller) statesAt(address string) []*State {
	if id, err := strconv.ParseInt(strings.TrimPrefix(address, "#"), 10, 64); err == nil && address[0] == '#' && c.byID[id] != nil {
		return []*State{c.byID[id]}
	}
	var exact, loose []*State
	for _, s := range c.byName[lastName(address)] {
		switch path := "/" + s.path(); {
		case s.Parent == nil: // it goes by its layer
		case strings.HasSuffix(path, "/"+address):
			exact = append(exact, s)
		case strings.HasSuffix(strings.ToLower(path), "/"+strings.ToLower(address)):
			loose = append(loose, s)
		}
	}
	switch {
	case len(exact) > 0:
		return exact
	case len(loose) == 0 && strings.Contains(address, "."): // as Animator.Play takes it
		return c.statesAt(strings.ReplaceAll(address, ".", "/"))
	}
	return loose
}

// Ends returns what the name of one end of a transition may mean, in one layer, or in any for nil.
// A state wins over the node of its name.
func (c *Controller) Ends(name string, layer *Layer) (ends []End) {
	name = strings.TrimSpace(name)
	for _, s := range c.statesAt(name) {
		if layer == nil || s.Layer == layer {
			ends = append(ends, End{State: s})
		}
	}
	slash := strings.LastIndex(name, "/")
	node := map[string]string{"any": AnyState, "anystate": AnyState, "entry": Entry, "exit": Exit}[strings.NewReplacer(" ", "", "_", "").Replace(lastName(name))]
	if len(ends) > 0 || node == "" {
		return ends
	}
	for _, s := range c.States {
		isNamed := slash < 0 || strings.HasSuffix(strings.ToLower("/"+s.path()), strings.ToLower("/"+name[:slash]))
		if s.IsMachine() && isNamed && (layer == nil || s.Layer == layer) {
			ends = append(ends, End{s, node})
		}
	}
	return ends
}

// FindState returns the state or sub-state machine at an address, in one layer, or in any for nil.
func (c *Controller) FindState(address string, layer *Layer) (*State, error) {
	states := slices.DeleteFunc(c.statesAt(address), func(s *State) bool { return layer != nil && s.Layer != layer })
	if len(states) > 0 {
		return one(address, states)
	}
	where := ""
	if states = slices.DeleteFunc(slices.Clone(c.States), func(s *State) bool { return s.Parent == nil || layer != nil && s.Layer != layer }); layer != nil {
		where = " in the layer " + layer.Name
	}
	return nil, fmt.Errorf("there is no state %q%s%s", address, where, nearest.Suggest(address, Addresses(states)))
}

// FindLayer takes a layer's name, or its number from 0.
func (c *Controller) FindLayer(typed string) (*Layer, error) {
	if layers := c.layersNamed(typed); len(layers) > 0 {
		return one(typed, layers)
	}
	if i, err := strconv.Atoi(typed); err == nil && i >= 0 && i < len(c.Layers) {
		return c.Layers[i], nil
	}
	return nil, fmt.Errorf("there is no layer %q%s", typed, nearest.Suggest(typed, Addresses(c.Layers)))
}

func (c *Controller) layersNamed(typed string) []*Layer {
	names := nearest.Same(typed, Addresses(c.Layers))
	return slices.DeleteFunc(slices.Clone(c.Layers), func(l *Layer) bool { return !slices.Contains(names, l.Name) })
}

// FindTransition takes "Idle -> Run", which must have a number if there are several, as in "Idle -> Run[1]".
func (c *Controller) FindTransition(address string, layer *Layer) (*Transition, error) {
	if found := c.transitionsAt(address, layer); len(found) > 0 {
		return one(address, found)
	}
	return nil, fmt.Errorf("there is no transition %q%s", address, nearest.Suggest(address, Addresses(c.Transitions)))
}

func (c *Controller) transitionsAt(address string, layer *Layer) (found []*Transition) {
	from, to, _ := strings.Cut(strings.ReplaceAll(address, "→", "->"), "->")
	sources, targets, nth := c.Ends(from, layer), c.Ends(to, layer), 0
	if open := strings.LastIndex(to, "["); open >= 0 && len(targets) == 0 {
		nth, _ = strconv.Atoi(strings.TrimRight(to[open+1:], "] "))
		to = to[:open]
		targets = c.Ends(to, layer)
	}
	for _, t := range c.Transitions {
		fits := slices.Contains(sources, t.From) && (slices.Contains(targets, t.To) || t.To.String() == strings.TrimSpace(to))
		if fits && (nth == 0 || slices.Index(t.Parallel(), t) == nth-1) || address == fmt.Sprint("#", t.ID) {
			found = append(found, t)
		}
	}
	return found
}

// Parts returns all that an address may mean. A parameter often has the name of a state.
func (c *Controller) Parts(address string) (parts []Part) {
	for _, s := range c.statesAt(address) {
		if s.Parent == nil {
			return []Part{s.Layer}
		}
		parts = append(parts, s)
	}
	for _, t := range c.transitionsAt(address, nil) {
		parts = append(parts, t)
	}
	for _, l := range c.layersNamed(address) {
		parts = append(parts, l)
	}
	if p, err := c.FindParameter(address); err == nil {
		parts = append(parts, p)
	}
	isLoose := func(p Part) bool {
		if s, isState := p.(*State); isState {
			return s.Name != address
		}
		return p.Address() != address
	}
	if slices.ContainsFunc(parts, func(p Part) bool { return !isLoose(p) }) && !strings.Contains(address, "->") {
		parts = slices.DeleteFunc(parts, isLoose)
	}
	return parts
}

// NoPart is the error for an address that means nothing.
func (c *Controller) NoPart(address string) error {
	if strings.Contains(address, "->") {
		_, err := c.FindTransition(address, nil)
		return err
	}
	states := slices.DeleteFunc(slices.Clone(c.States), func(s *State) bool { return s.Parent == nil })
	names := slices.Concat(Addresses(states), Addresses(c.Parameters), Addresses(c.Layers))
	return fmt.Errorf("%s has no state, parameter or layer %q%s", c.Asset().Path, address, nearest.Suggest(address, names))
}

// Addresses returns that of each part.
func Addresses[P Part](parts []P) (addresses []string) {
	for _, p := range parts {
		addresses = append(addresses, p.Address())
	}
	return addresses
}

// Ambiguous is the error for an address that fits several parts of one kind.
func Ambiguous[P Part](address string, parts []P) error {
	var choices []string
	for _, p := range parts[:min(len(parts), 8)] {
		choice := strconv.Quote(p.Address())
		if t, ok := Part(p).(*Transition); ok {
			if parallel := t.Parallel(); len(parallel) > 1 && parallel[0] == t {
				choice = strconv.Quote(t.Address() + "[1]")
			}
			choice += " (" + t.Summary() + ")"
		}
		choices = append(choices, choice)
	}
	return fmt.Errorf("%q fits %d %ss; use one of %s", address, len(parts), parts[0].Kind(), strings.Join(choices, ", "))
}

func one[P Part](address string, parts []P) (none P, err error) {
	if len(parts) > 1 {
		return none, Ambiguous(address, parts)
	}
	return parts[0], nil
}
