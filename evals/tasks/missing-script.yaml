tags: [fault, one-liner]
project: ../../examples
setup:
  - {file: Assets/Scripts/TriggerZone.cs, remove: true}
  - {file: Assets/Scripts/TriggerZone.cs.meta, remove: true}
prompt: Unity warns about a missing script. Which object is it on?
check:
  answer:
    match: ['repair ?pad']
    reject: ['main camera', 'directional light', 'wave[12]', 'muzzle']
reference:
  calls:
    - {tool: unity_check}
  answer: It is on RepairPad in Assets/Scenes/Arena.unity.
fair:
  - answer: The repair pad. Its component still calls Tank.Repair on the Player.
wrong:
  - calls:
      - {tool: unity_show, input: {path: Assets/Prefabs/Tank.prefab}}
    answer: None of the objects has a missing script.
  - answer: The scene has Main Camera, Directional Light, Ground, Player, Wave1, Wave2 and RepairPad.
