package preset

import (
	"fmt"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/yaml"
)

// defaultMaterial is that of a new mesh. The scriptable pipelines have theirs in their packages.
func defaultMaterial(pipeline model.Pipeline) yaml.Ref {
	switch pipeline {
	case model.URP:
		return yaml.Ref{ID: 2100000, GUID: "31321ba15b8f8eb4c954353edc038b1d", Type: 2} // Lit
	case model.HDRP:
		return yaml.Ref{ID: 2100000, GUID: "73c176f402d2c2f4d929aa5da7585d17", Type: 2} // DefaultHDMaterial
	}
	return yaml.Ref{ID: 10303, GUID: "0000000000000000f000000000000000"} // Default-Material
}

func primitive(mesh, collider, colliderValues string) func(Project) Object {
	return func(p Project) Object {
		o := Object{Name: mesh, Components: []Component{
			component("MeshFilter", fmt.Sprintf(`{"m_Mesh": "built-in %s"}`, mesh)),
			{Class: "UnityEngine.MeshRenderer", Assets: []Asset{{"m_Materials", defaultMaterial(p.Pipeline)}}},
			component(collider, colliderValues),
		}}
		if p.Pipeline == model.UnknownPipeline {
			o.Caution = `the project's render pipeline is unknown and may draw the built-in Default-Material pink; give a "material"`
		}
		return o
	}
}

func emptySprite(Project) Object {
	return Object{Name: "New Sprite", Components: []Component{component("SpriteRenderer", "")}}
}

func shape(name string, fileID int64, guid string) func(Project) Object {
	return func(p Project) Object {
		if !p.HasShapes {
			return Object{refusal: `the shapes are sprites of the package com.unity.2d.sprite, from Unity 2020.3, which the project lacks; use "2D/Sprite" with a "sprite" as its value`}
		}
		renderer := component("SpriteRenderer", `{"m_WasSpriteAssigned": true}`)
		renderer.Assets = []Asset{{"m_Sprite", yaml.Ref{ID: fileID, GUID: guid, Type: 3}}}
		return Object{Name: name, Components: []Component{renderer}}
	}
}

func camera(Project) Object {
	return Object{Name: "Camera", Components: []Component{component("Camera", ""), component("AudioListener", "")}}
}

// mainCamera is that of a new 3D scene.
func mainCamera(Project) Object {
	return Object{
		Name: "Main Camera", Values: `{"m_TagString": "MainCamera"}`, Transform: `{"m_LocalPosition": [0, 1, -10]}`,
		Components: []Component{component("Camera", `{"m_Depth": -1}`), component("AudioListener", "")},
	}
}

func light(kind, transform string) func(Project) Object {
	return func(p Project) Object {
		o := Object{Name: kind + " Light", Transform: transform, Components: []Component{component("Light", fmt.Sprintf(`{"m_Type": %q}`, kind))}}
		if p.Pipeline == model.HDRP {
			o.Caution = "HDRP keeps a light's intensity, in physical units, in data that it adds itself; check the light in the Editor"
		}
		return o
	}
}

func audioSource(Project) Object {
	return Object{Name: "Audio Source", Components: []Component{component("AudioSource", "")}}
}

func line(Project) Object {
	return Object{Name: "Line", Components: []Component{
		component("LineRenderer", `{"m_Materials": ["built-in Default-Line"], "m_Parameters": {"widthMultiplier": 0.1}, "m_UseWorldSpace": false}`),
	}}
}
