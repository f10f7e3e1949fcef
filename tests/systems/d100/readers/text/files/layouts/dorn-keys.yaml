name: Dorn Havelock
stats:
  weapon_skill: 45
  ballistic_skill: 36
  strength: 42
  toughness: 47
  agility: 28
  intelligence: 25
  perception: 31
  willpower: 39
  fellowship: 22
  influence: 26
wounds: 15
fate: 3
armor: 3
skills:
  intimidate: +20
  athletics: 0
  operate (Surface): +10
weapons:
  - name: Storm Bolter
    range: 90
    rof: S/2/4
    damage: 1d10+5 X
    pen: 4
    clip: 60
    qualities: [Storm, Tearing]
  - name: Old Faithful
    range: 120
    rof: "-/-/10"
    damage: 2d10 I
    pen: 3
    clip: 200
    qualities:
      - Unreliable
      - Proven (3)
  - name: Chainsword
    damage: 1d10+2 R
    pen: 2
    qualities: [Balanced, Tearing]
grenades:
  krak: 1
  smoke: 3
