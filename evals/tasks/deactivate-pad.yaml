tags: [edit, one-liner]
project: ../../examples
prompt: Deactivate the RepairPad object in the Arena scene.
check:
  values:
    - {file: Assets/Scenes/Arena.unity, object: RepairPad, property: m_IsActive, is: 0}
  may_change:
    - {file: Assets/Scenes/Arena.unity, object: RepairPad, property: m_IsActive}
reference:
  calls:
    - tool: unity_edit
      input:
        path: Assets/Scenes/Arena.unity
        ops: [{op: set, object: RepairPad, property: m_IsActive, value: false}]
  answer: RepairPad is now inactive in Assets/Scenes/Arena.unity.
wrong:
  - calls: # a disabled script still gets OnTriggerEnter
      - tool: unity_edit
        input:
          path: Assets/Scenes/Arena.unity
          ops: [{op: set, object: RepairPad, component: TriggerZone, property: m_Enabled, value: false}]
    answer: RepairPad is off.
  - calls:
      - {tool: unity_edit, input: {path: Assets/Scenes/Arena.unity, ops: [{op: delete, object: RepairPad}]}}
    answer: RepairPad is off.
