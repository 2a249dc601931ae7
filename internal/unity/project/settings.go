package project

// The files of the project's settings that have operations of their own.
const (
	BuildSettings     = "ProjectSettings/EditorBuildSettings.asset"
	TagSettings       = "ProjectSettings/TagManager.asset"
	PhysicsSettings   = "ProjectSettings/DynamicsManager.asset"
	Physics2DSettings = "ProjectSettings/Physics2DSettings.asset"
)
