package preset

import (
	"fmt"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/schema"
	"cc4u/internal/unity/yaml"
)

// defaultMaterials are what a pipeline gives a new renderer. The scriptable pipelines have theirs in their packages.
type defaultMaterials struct{ mesh, particles, line yaml.Ref }

func materialsOf(pipeline model.Pipeline) defaultMaterials {
	builtin := func(name string) yaml.Ref {
		material, _ := schema.BuiltinNamed(name)
		return material.Ref
	}
	inPackage := func(guid string) yaml.Ref { return yaml.Ref{ID: 2100000, GUID: guid, Type: 2} }
	switch pipeline {
	case model.URP:
		lit, particlesUnlit := inPackage("31321ba15b8f8eb4c954353edc038b1d"), inPackage("e823cd5b5d27c0f4b8256e7c12ee3e6d")
		return defaultMaterials{lit, particlesUnlit, particlesUnlit}
	case model.HDRP:
		return defaultMaterials{inPackage("73c176f402d2c2f4d929aa5da7585d17"), inPackage("b739a3f02ff77bf48b7636e64c3e3b4c"), builtin("Default-Line")}
	}
	return defaultMaterials{builtin("Default-Material"), builtin("Default-ParticleSystem"), builtin("Default-Line")}
}

func renderer(class string, material yaml.Ref, values string) Component {
	c := component(class, values)
	c.Assets = []Asset{{"m_Materials", material}}
	return c
}

// primitive needs no values for its collider, which is fitted to the mesh as any new one is.
func primitive(mesh, collider string) func(Project) Object {
	return func(p Project) Object {
		o := Object{Name: mesh, Components: []Component{
			component("MeshFilter", fmt.Sprintf(`{"m_Mesh": "built-in %s"}`, mesh)),
			renderer("MeshRenderer", materialsOf(p.Pipeline).mesh, ""),
			component(collider, ""),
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
		sprite := component("SpriteRenderer", `{"m_WasSpriteAssigned": true}`)
		sprite.Assets = []Asset{{"m_Sprite", yaml.Ref{ID: fileID, GUID: guid, Type: 3}}}
		return Object{Name: name, Components: []Component{sprite}}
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

func particleSystem(p Project) Object {
	return Object{Name: "Particle System", Transform: `{"localEulerAngles": [-90, 0, 0]}`, Components: []Component{
		component("ParticleSystem", ""), renderer("ParticleSystemRenderer", materialsOf(p.Pipeline).particles, ""),
	}}
}

func trail(p Project) Object {
	return Object{Name: "Trail", Components: []Component{renderer("TrailRenderer", materialsOf(p.Pipeline).line, "")}}
}

func line(p Project) Object {
	return Object{Name: "Line", Components: []Component{
		renderer("LineRenderer", materialsOf(p.Pipeline).line, `{"m_Parameters": {"widthMultiplier": 0.1}, "m_UseWorldSpace": false}`),
	}}
}
