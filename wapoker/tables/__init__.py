"""Tables as the server keeps them: the engine joined to tokens, the store and the clock."""
