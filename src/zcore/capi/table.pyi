address: int
functions: object
