--- !u!1 &0
GameObject:
  serializedVersion: 6
  m_Component: []
  m_Layer: 0
  m_Name: GameObject
  m_TagString: Untagged
  m_Icon: {fileID: 0}
  m_NavMeshLayer: 0
  m_StaticEditorFlags: 0
  m_IsActive: 1
--- !u!4 &0
Transform:
  m_GameObject: {fileID: 0}
  serializedVersion@2022.2: 2
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_ConstrainProportionsScale@2021.2: 0
  m_Children: []
  m_Father: {fileID: 0}
  m_RootOrder@-2022.2: 0
  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
--- !u!224 &0
RectTransform:
  m_GameObject: {fileID: 0}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_ConstrainProportionsScale@2021.2: 0
  m_Children: []
  m_Father: {fileID: 0}
  m_RootOrder@-2022.2: 0
  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
  m_AnchorMin: {x: 0.5, y: 0.5}
  m_AnchorMax: {x: 0.5, y: 0.5}
  m_AnchoredPosition: {x: 0, y: 0}
  m_SizeDelta: {x: 100, y: 100}
  m_Pivot: {x: 0.5, y: 0.5}
--- !u!65 &0
BoxCollider:
  m_GameObject: {fileID: 0}
  m_Material: {fileID: 0}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority@2022.2: 0
  m_IsTrigger: 0
  m_ProvidesContacts@2022.2: 0
  m_Enabled: 1
  serializedVersion@-2022.2: 2
  serializedVersion@2022.2: 3
  m_Size: {x: 1, y: 1, z: 1}
  m_Center: {x: 0, y: 0, z: 0}
--- !u!135 &0
SphereCollider:
  m_GameObject: {fileID: 0}
  m_Material: {fileID: 0}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority@2022.2: 0
  m_IsTrigger: 0
  m_ProvidesContacts@2022.2: 0
  m_Enabled: 1
  serializedVersion@-2022.2: 2
  serializedVersion@2022.2: 3
  m_Radius: 0.5
  m_Center: {x: 0, y: 0, z: 0}
--- !u!136 &0
CapsuleCollider:
  m_GameObject: {fileID: 0}
  m_Material: {fileID: 0}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority@2022.2: 0
  m_IsTrigger: 0
  m_ProvidesContacts@2022.2: 0
  m_Enabled: 1
  serializedVersion@2022.2: 2
  m_Radius: 0.5
  m_Height: 1
  m_Direction: 1
  m_Center: {x: 0, y: 0, z: 0}
--- !u!64 &0
MeshCollider:
  m_GameObject: {fileID: 0}
  m_Material: {fileID: 0}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority@2022.2: 0
  m_IsTrigger: 0
  m_ProvidesContacts@2022.2: 0
  m_Enabled: 1
  serializedVersion@-2022.2: 4
  serializedVersion@2022.2: 5
  m_Convex: 0
  m_CookingOptions: 30
  m_Mesh: {fileID: 0}
--- !u!143 &0
CharacterController:
  m_GameObject: {fileID: 0}
  m_Material: {fileID: 0}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_LayerOverridePriority@2022.2: 0
  m_IsTrigger@-2023.1: 0
  m_ProvidesContacts@2022.2: 0
  m_Enabled: 1
  serializedVersion@-2022.2: 2
  serializedVersion@2022.2: 3
  m_Height: 2
  m_Radius: 0.5
  m_SlopeLimit: 45
  m_StepOffset: 0.3
  m_SkinWidth: 0.08
  m_MinMoveDistance: 0.001
  m_Center: {x: 0, y: 0, z: 0}
--- !u!54 &0
Rigidbody:
  m_GameObject: {fileID: 0}
  serializedVersion@-2022.2: 2
  serializedVersion@2022.2: 4
  m_Mass: 1
  m_Drag: 0
  m_AngularDrag: 0.05
  m_CenterOfMass@2022.2: {x: 0, y: 0, z: 0}
  m_InertiaTensor@2022.2: {x: 1, y: 1, z: 1}
  m_InertiaRotation@2022.2: {x: 0, y: 0, z: 0, w: 1}
  m_IncludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ExcludeLayers@2022.2:
    serializedVersion: 2
    m_Bits: 0
  m_ImplicitCom@2022.2: 1
  m_ImplicitTensor@2022.2: 1
  m_UseGravity: 1
  m_IsKinematic: 0
  m_Interpolate: 0
  m_Constraints: 0
  m_CollisionDetection: 0
--- !u!33 &0
MeshFilter:
  m_GameObject: {fileID: 0}
  m_Mesh: {fileID: 0}
--- !u!23 &0
MeshRenderer:
  m_GameObject: {fileID: 0}
  m_Enabled: 1
  m_CastShadows: 1
  m_ReceiveShadows: 1
  m_DynamicOccludee: 1
  m_StaticShadowCaster@2021.1: 0
  m_MotionVectors: 1
  m_LightProbeUsage: 1
  m_ReflectionProbeUsage: 1
  m_RayTracingMode@2019.3: 2
  m_RayTraceProcedural@2020.1: 0
  m_RayTracingAccelStructBuildFlagsOverride@2023.1: 0
  m_RayTracingAccelStructBuildFlags@2023.1: 1
  m_SmallMeshCulling@6000.0: 1
  m_RenderingLayerMask: 1
  m_RendererPriority: 0
  m_Materials:
  - {fileID: 0}
  m_StaticBatchInfo:
    firstSubMesh: 0
    subMeshCount: 0
  m_StaticBatchRoot: {fileID: 0}
  m_ProbeAnchor: {fileID: 0}
  m_LightProbeVolumeOverride: {fileID: 0}
  m_ScaleInLightmap: 1
  m_ReceiveGI@2019.2: 1
  m_PreserveUVs: 0
  m_IgnoreNormalsForChartDetection: 0
  m_ImportantGI: 0
  m_StitchLightmapSeams: 1
  m_SelectedEditorRenderState: 3
  m_MinimumChartSize: 4
  m_AutoUVMaxDistance: 0.5
  m_AutoUVMaxAngle: 89
  m_LightmapParameters: {fileID: 0}
  m_SortingLayerID: 0
  m_SortingLayer: 0
  m_SortingOrder: 0
  m_AdditionalVertexStreams@2020.1: {fileID: 0}
--- !u!212 &0
SpriteRenderer:
  m_GameObject: {fileID: 0}
  m_Enabled: 1
  m_CastShadows: 0
  m_ReceiveShadows: 0
  m_DynamicOccludee: 1
  m_StaticShadowCaster@2021.1: 0
  m_MotionVectors: 1
  m_LightProbeUsage: 1
  m_ReflectionProbeUsage: 1
  m_RayTracingMode@2019.3: 0
  m_RayTraceProcedural@2020.1: 0
  m_RayTracingAccelStructBuildFlagsOverride@2023.1: 0
  m_RayTracingAccelStructBuildFlags@2023.1: 1
  m_SmallMeshCulling@6000.0: 1
  m_RenderingLayerMask: 1
  m_RendererPriority: 0
  m_Materials:
  - {fileID: 10754, guid: 0000000000000000f000000000000000, type: 0}
  m_StaticBatchInfo:
    firstSubMesh: 0
    subMeshCount: 0
  m_StaticBatchRoot: {fileID: 0}
  m_ProbeAnchor: {fileID: 0}
  m_LightProbeVolumeOverride: {fileID: 0}
  m_ScaleInLightmap: 1
  m_ReceiveGI@2019.2: 1
  m_PreserveUVs: 0
  m_IgnoreNormalsForChartDetection: 0
  m_ImportantGI: 0
  m_StitchLightmapSeams: 1
  m_SelectedEditorRenderState: 0
  m_MinimumChartSize: 4
  m_AutoUVMaxDistance: 0.5
  m_AutoUVMaxAngle: 89
  m_LightmapParameters: {fileID: 0}
  m_SortingLayerID: 0
  m_SortingLayer: 0
  m_SortingOrder: 0
  m_Sprite: {fileID: 0}
  m_Color: {r: 1, g: 1, b: 1, a: 1}
  m_FlipX: 0
  m_FlipY: 0
  m_DrawMode: 0
  m_Size: {x: 1, y: 1}
  m_AdaptiveModeThreshold: 0.5
  m_SpriteTileMode: 0
  m_WasSpriteAssigned: 0
  m_MaskInteraction: 0
  m_SpriteSortPoint: 0
--- !u!222 &0
CanvasRenderer:
  m_GameObject: {fileID: 0}
  m_CullTransparentMesh: 1
--- !u!225 &0
CanvasGroup:
  m_GameObject: {fileID: 0}
  m_Enabled: 1
  m_Alpha: 1
  m_Interactable: 1
  m_BlocksRaycasts: 1
  m_IgnoreParentGroups: 0
--- !u!81 &0
AudioListener:
  m_GameObject: {fileID: 0}
  m_Enabled: 1
