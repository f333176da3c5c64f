"""Finding what stretches of tokens may mean: numbers, periods, accounts and names. Each gives candidates."""
