inline long long mix(long long seed, long long most) { return (seed * 7919 + 613) % (most + 1); }
