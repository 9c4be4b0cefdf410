fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let v: Vec<i64> = line.split_whitespace().map(|w| w.parse().unwrap()).collect();
    if v[0] < 0 { panic!("negative"); }  // crash
    println!("{}", v[0] + v[1]);
}
