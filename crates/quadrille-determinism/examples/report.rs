//! Prints the hashes of the scripted run, for the seed given or for seed 1.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    print!("{}", quadrille_determinism::report(seed)?);
    Ok(())
}
