var a, b: longint;
begin
  readln(a, b);
  if a < 0 then runerror(201);
  writeln(a + b);
end.
