tags: [question, held-out]
project: ../../examples
prompt: Which object has the TriggerZone script on it?
check:
  answer:
    match: ['repair ?pad']
    reject: ['main camera|directional light']
reference:
  calls:
    - {tool: unity_refs, input: {target: TriggerZone}}
  answer: RepairPad, in Assets/Scenes/Arena.unity.
wrong:
  - calls: # the tag that the script looks for
      - {tool: read, input: {path: Assets/Scripts/TriggerZone.cs}}
    answer: It is on the Player.
