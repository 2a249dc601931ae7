tags: [question, multi-step, project-wide]
project: ../projects/dungeon
setup:
  - file: Assets/Scenes/Cave.unity
    old: "objectReference: {fileID: 11400000, guid: a76efe7e580044d38f3ced541290e8b9, type: 2}"
    new: "objectReference: {fileID: 0}"
prompt: Which objects in the scenes have a script field with nothing assigned?
check:
  answer: {match: [brute, drop, door, key], reject: [runt, lurker]}
reference:
  calls: [{tool: unity_find, input: {query: "is:null"}}]
  answer: In Cave, Enemies/Brute has no drop, and ExitGate/Door has no key.
wrong:
  - answer: Only the Door has no key. # the override was missed
