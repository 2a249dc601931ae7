package csharp

import "cc4u/internal/unity/csharp/outline"

// What package schema replaces, for the callers that have yet to move.
type (
	Script = outline.Script
	Field  = outline.Field
	Method = outline.Method
	Index  = outline.Index
)

// Their functions.
var (
	NewIndex   = outline.NewIndex
	Outline    = outline.Outline
	ItemType   = outline.ItemType
	SimpleName = outline.SimpleName
)
