package model

// DefaultsTo2D reports whether the Editor's Default Behavior Mode is 2D, in which images are imported as sprites.
func (s *Snapshot) DefaultsTo2D() bool {
	return s.Settings("EditorSettings").Get("m_DefaultBehaviorMode").Int() == 1
}
