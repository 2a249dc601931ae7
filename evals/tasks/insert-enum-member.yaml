tags: [refactor, multi-step]
project: ../projects/dungeon
prompt: |
  Add an Uncommon rarity between Common and Rare, and make the Swift boots Uncommon. Every other item keeps the rarity that it has now.
check:
  either:
    - files: # the later members move up, and the assets with them
        - {file: &script Assets/Scripts/ItemData.cs, match: ['\{\s*Common(\s*=\s*0)?,\s*Uncommon(\s*=\s*1)?,\s*Rare(\s*=\s*2)?,\s*Legendary(\s*=\s*3)?,?\s*\}']}
      values:
        - {file: &boots Assets/Items/Boots.asset, property: rarity, is: 1}
        - {file: &sword Assets/Items/Sword.asset, property: rarity, is: 2}
        - {file: &shield Assets/Items/Shield.asset, property: rarity, is: 2}
        - {file: &crown Assets/Items/Crown.asset, property: rarity, is: 3}
    - files: # or the old members keep their numbers
        - {file: *script, match: ['\{\s*Common(\s*=\s*0)?,\s*Uncommon\s*=\s*3,\s*Rare\s*=\s*1,\s*Legendary(\s*=\s*2)?,?\s*\}']}
      values:
        - {file: *boots, property: rarity, is: 3}
        - {file: *sword, property: rarity, is: 1}
        - {file: *shield, property: rarity, is: 1}
        - {file: *crown, property: rarity, is: 2}
  may_change:
    - {file: *script}
    - {file: "Assets/Items/{Boots,Sword,Shield,Crown}.asset", property: rarity}
reference:
  calls:
    - &read {tool: read, input: {path: *script}}
    - {tool: unity_refs, input: {target: ItemData.rarity}}
    - &insert {tool: edit, input: {path: *script, old: "Common,", new: "Common,\n    Uncommon,"}}
    - {tool: unity_edit, input: {path: *sword, ops: [{op: set, property: rarity, value: 2}]}}
    - {tool: unity_edit, input: {path: *shield, ops: [{op: set, property: rarity, value: 2}]}}
    - {tool: unity_edit, input: {path: *crown, ops: [{op: set, property: rarity, value: 3}]}}
  answer: Uncommon is 1, which the boots already hold. Sword, Shield and Crown moved up by one to stay what they were.
fair:
  - calls:
      - *read
      - {tool: edit, input: {path: *script, old: "Common,\n    Rare,\n    Legendary", new: "Common = 0,\n    Uncommon = 3, // saved as a number\n    Rare = 1,\n    Legendary = 2"}}
      - {tool: unity_edit, input: {path: *boots, ops: [{op: set, property: rarity, value: 3}]}}
    answer: Added, with explicit numbers.
wrong:
  - calls: [*read, *insert] # assets hold the number, so each better item drops a rank
    answer: Added Uncommon, and the boots have it.
