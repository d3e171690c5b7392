//! Races `BoxIndex` against its peers at nearest neighbours and at rays.

mod nearest;
mod rays;

use quadrille::Method;
use quadrille_bench::{Options, Scene, Table, fail, method_list};

const ABOUT: &str = "\
Searches a BoxIndex, beside the peers. The rows are nearest/SCENE/K, for the scenes uniform and
clustered and a K of 1 or 8, and rays/still and rays/after-moves.

  --method A,B    Run ours with these: auto, brute-force, grid, quadtree";

fn main() {
    let mut args = pico_args::Arguments::from_env();
    let methods = args.opt_value_from_fn("--method", method_list);
    let methods = methods.unwrap_or_else(|error| fail(error)).unwrap_or(vec![Method::auto()]);
    let options = Options::from_args(args, ABOUT);
    let scene = |name| Scene::new(name, options.count(100_000), options.seed);

    let mut table = Table::of_ratios("Searches of a BoxIndex");
    for name in ["uniform", "clustered"] {
        for k in [1, 8].into_iter().filter(|k| options.wants(&format!("nearest/{name}/{k}"))) {
            let outcome = nearest::run(&options, &methods, &scene(name), k);
            table.outcome(&format!("nearest {k}, {name}"), &outcome);
        }
    }
    if options.wants("rays/still") {
        table.outcome("rays", &rays::run(&options, &methods, &scene("mixed"), 100_000, false));
    }
    if options.wants("rays/after-moves") {
        let outcome = rays::run(&options, &methods, &scene("mixed"), 1000, true);
        table.outcome("rays after moves", &outcome);
    }
}
