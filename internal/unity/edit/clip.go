package edit

import "cc4u/internal/unity/animation"

const clipID = animation.ClassClip * idsPerClass

func (ed *editor) newClip(op Op) error {
	ed.insertMain(animation.ClassClip, ed.newEngineObject(animation.ClassClip))
	return ed.setFields(clipID, op)
}
