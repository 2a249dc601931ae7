package preset

import (
	"fmt"
	"strings"
)

// Scene is a template of File > New Scene.
type Scene struct {
	RenderSettings, LightmapSettings string // as a Component's Values
	Objects                          []Object
}

// FindScene takes "3D", "2D", or "Empty", which is also the template for no name.
func FindScene(typed string, p Project) (Scene, error) {
	switch name := strings.NewReplacer("scene", "", "builtin", "", "urp", "", "basic", "", "default", "").Replace(plain(typed)); {
	case typed == "" || name == "empty":
		return Scene{}, nil
	case name == "" || name == "3d":
		return basic3D(p), nil
	case name == "2d":
		return basic2D(p), nil
	}
	return Scene{}, fmt.Errorf(`there is no scene preset %.60q; use "3D" (a camera and a light), "2D" (an orthographic camera), or none for an empty scene`, typed)
}

func basic3D(p Project) Scene {
	sun := light("Directional", `{"m_LocalPosition": [0, 3, 0], "localEulerAngles": [50, -30, 0]}`)(p)
	sun.Components[0].Values = `{"m_Type": "Directional", "m_Color": [1, 0.95686275, 0.8392157, 1], "m_Shadows": {"m_Type": "Soft"}}`
	return Scene{Objects: []Object{mainCamera(p), sun}}
}

func basic2D(p Project) Scene {
	camera := mainCamera(p)
	camera.Transform = `{"m_LocalPosition": [0, 0, -10]}`
	camera.Components[0].Values = `{"m_Depth": -1, "m_ClearFlags": 2, "orthographic": true}`
	return Scene{
		RenderSettings:   `{"m_AmbientMode": "Flat", "m_SkyboxMaterial": null}`,
		LightmapSettings: `{"m_GISettings": {"m_EnableBakedLightmaps": false, "m_EnableRealtimeLightmaps": false}}`,
		Objects:          []Object{camera},
	}
}
