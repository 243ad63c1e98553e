graph [
  node [ id 1 name "a" ]
  node [ id 2 name "c" ]
  node [ id 3 name "d" ]
  edge [ source 1 target 2 ]
]
