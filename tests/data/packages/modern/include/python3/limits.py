LEAST = {{least}}
