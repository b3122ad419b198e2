//! Recipes that differ from the default in one setting.

use anyhow::Context;
use ribolearn::pipeline::Recipe;
use toml::Value;

/// `recipe` itself, then with each thing in turn taken away.
pub fn ablations(recipe: &Recipe) -> anyhow::Result<Vec<(String, Recipe)>> {
    let parts: Vec<String> = setting(&mut Value::try_from(recipe)?, "parts")?.clone().try_into()?;
    let mut recipes = vec![("default".to_owned(), recipe.clone())];
    for part in &parts {
        let rest = Vec::from_iter(parts.iter().filter(|&other| other != part).cloned());
        recipes.push((format!("without {part}"), changed(recipe, "parts", rest.into())?));
    }
    let changes: [(_, Value); 5] = [
        ("balance", 0.into()),
        ("altered", false.into()),
        ("reversed", 0.into()),
        ("sure", 1.into()),
        ("parts", vec!["kmers"].into()),
    ];
    for (key, value) in changes {
        recipes.push((format!("{key} = {value}"), changed(recipe, key, value)?));
    }
    Ok(recipes)
}

/// `recipe` with one setting of its committee replaced.
pub fn changed(recipe: &Recipe, key: &str, value: Value) -> anyhow::Result<Recipe> {
    let mut settings = Value::try_from(recipe)?;
    *setting(&mut settings, key)? = value;
    Ok(toml::to_string(&settings)?.parse()?)
}

fn setting<'a>(recipe: &'a mut Value, key: &str) -> anyhow::Result<&'a mut Value> {
    let found = recipe.get_mut("committee").and_then(|committee| committee.get_mut(key));
    found.with_context(|| format!("the recipe has no `committee.{key}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ablation_is_another_recipe() {
        let recipes = ablations(&Recipe::find("default").unwrap()).unwrap();
        assert!(recipes.iter().any(|(label, _)| label == "without kmers"));
        for (index, (label, recipe)) in recipes.iter().enumerate() {
            assert!(recipes[..index].iter().all(|(_, earlier)| earlier != recipe), "{label}");
        }
    }
}
