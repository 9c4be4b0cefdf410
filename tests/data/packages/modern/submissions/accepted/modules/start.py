import limits
import parts

print(*parts.split(int(input()), limits.LEAST))
