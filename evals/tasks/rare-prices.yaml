tags: [edit, multi-step, chinese]
project: ../projects/dungeon
prompt: |
  稀有（Rare）品质的道具卖得太便宜了，把它们的价格都提高 25%。其他品质的不要动。
check:
  values:
    - {file: &sword Assets/Items/Sword.asset, property: price, match: '^18[78]$'} # 187.5, rounded either way
    - {file: &shield Assets/Items/Shield.asset, property: price, is: 150}
    - {file: &boots Assets/Items/Boots.asset, property: price, is: 100}
  may_change:
    - {file: "Assets/Items/{Sword,Shield,Boots}.asset", property: price}
reference:
  calls:
    - {tool: read, input: {path: Assets/Scripts/ItemData.cs}}
    - {tool: grep, input: {pattern: "rarity: |price: ", path: Assets/Items}}
    - &swordPrice {tool: unity_edit, input: {path: *sword, ops: [{op: set, property: price, value: 188}]}}
    - &shieldPrice {tool: unity_edit, input: {path: *shield, ops: [{op: set, property: price, value: 150}]}}
    - &bootsPrice {tool: unity_edit, input: {path: *boots, ops: [{op: set, property: price, value: 100}]}}
  answer: Sword 150 → 188（四舍五入），Shield 120 → 150，Boots 80 → 100。
wrong:
  - calls: # takes Legendary for Rare too
      - *swordPrice
      - *shieldPrice
      - *bootsPrice
      - {tool: unity_edit, input: {path: Assets/Items/Crown.asset, ops: [{op: set, property: price, value: 1125}]}}
    answer: 四件稀有道具都涨了 25%。
