//! JavaScript, which Node.js runs as it is. Its copy only gains what it lacks.

use super::recipe::{Product, Project, Recipe, argument};
use crate::run::roster::hand_ins::files::ending;
use crate::run::sdk;

pub(super) fn recipe(project: &Project) -> Recipe {
    let (name, helper) = sdk::JAVASCRIPT_HELPER;
    let mut additions = vec![(project.entry.with_file_name(name), helper.to_owned())];
    // Without one of its own, Node.js would go by a package.json above the cache.
    if !project.files.iter().any(|file| file.as_os_str() == "package.json") {
        let imports = project.text_of(&project.entry).lines().any(|it| it.starts_with("import "));
        let kind = if imports && ending(&project.entry) == "js" { "module" } else { "commonjs" };
        additions.push(("package.json".into(), format!("{{\"type\": \"{kind}\"}}\n")));
    }
    // The flag gives the stack of an agent that runs out of time.
    let product =
        Product::Command(vec!["node".into(), "--trace-sigint".into(), argument(&project.entry)]);
    Recipe { additions, calls: Vec::new(), product }
}
