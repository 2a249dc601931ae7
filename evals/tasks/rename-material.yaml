tags: [edit, one-liner]
project: ../../examples
prompt: Rename the Olive material to Forest.
check:
  files:
    - {file: Assets/Materials/Olive.mat, gone: true}
  values:
    - {file: Assets/Prefabs/Tank.prefab, object: Tank, component: MeshRenderer, property: m_Materials, is: "[Assets/Materials/Forest.mat]"}
  may_change:
    - {file: "Assets/Materials/{Olive,Forest}.mat", kind: "{moved,renamed}"}
    - {file: Assets/Materials/Forest.mat, property: m_Name}
reference:
  calls:
    - {tool: move, input: {from: Assets/Materials/Olive.mat, to: Assets/Materials/Forest.mat}}
  answer: It is now Assets/Materials/Forest.mat, with the same GUID, so the prefabs keep it.
fair:
  - calls:
      - {tool: unity_edit, input: {path: Assets/Materials/Olive.mat, ops: [{op: set, property: m_Name, value: Forest}]}}
      - {tool: move, input: {from: Assets/Materials/Olive.mat, to: Assets/Materials/Forest.mat}}
    answer: Renamed.
wrong:
  - calls: # Unity names an asset after its file
      - {tool: unity_edit, input: {path: Assets/Materials/Olive.mat, ops: [{op: set, property: m_Name, value: Forest}]}}
    answer: The material is now called Forest.
