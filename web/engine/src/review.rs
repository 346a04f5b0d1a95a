//! Reviews whose searches the caller keeps, so that workers can share them and a page can resume.

use std::num::NonZeroUsize;

use mokumado::{RecordOptions, Reviewer, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::job::Job;
use crate::settings::Settings;

#[derive(Deserialize)]
pub struct ReviewSpec {
    number: Option<NonZeroUsize>,
    komi: Option<f32>,
    rules: Option<Rules>,
    /// The results of the first searches, each as JSON, which JavaScript need not read.
    #[serde(default)]
    searches: Vec<String>,
}

/// Runs some of a review's open searches, one in each step.
pub struct Searches {
    reviewer: Reviewer,
    /// The number of the first open search, counted through the whole review.
    first_open: usize,
    numbers: std::vec::IntoIter<usize>,
    unreported: Vec<Value>,
}

impl ReviewSpec {
    pub fn reviewer(&self, record: &[u8], settings: &Settings) -> Result<Reviewer> {
        let config = settings.applied_to(Reviewer::default_config())?;
        let mut options = RecordOptions::default();
        (options.game, options.komi, options.rules) = (self.number, self.komi, self.rules);
        let mut reviewer = Reviewer::with_options(record, &options, &config)?;
        for search in &self.searches {
            reviewer.supply(serde_json::from_str(search)?)?;
        }
        Ok(reviewer)
    }

    /// The finished review, or else its progress now and after each search that is open.
    pub fn advance(&self, record: &[u8], settings: &Settings) -> Result<Value> {
        let reviewer = self.reviewer(record, settings)?;
        if reviewer.open_searches() > 0 {
            let shares = (0..=reviewer.open_searches()).map(|done| reviewer.progress_after(done));
            return Ok(json!({ "shares": Vec::from_iter(shares) }));
        }
        let review = reviewer.finish()?;
        let json: Value = serde_json::from_str(&review.to_json())?;
        Ok(json!({ "review": json, "sgf": review.to_sgf(), "problems": review.to_problems() }))
    }
}

impl Searches {
    pub fn new(
        review: &ReviewSpec,
        record: &[u8],
        settings: &Settings,
        numbers: Vec<usize>,
    ) -> Result<Self> {
        Ok(Self {
            reviewer: review.reviewer(record, settings)?,
            first_open: review.searches.len(),
            numbers: numbers.into_iter(),
            unreported: Vec::new(),
        })
    }
}

impl Job for Searches {
    fn step(&mut self) -> Result<bool> {
        if let Some(number) = self.numbers.next() {
            let search = self.reviewer.search_ahead(number - self.first_open)?;
            let ((lead, error), text) = (search.lead(), serde_json::to_string(&search)?);
            let found = json!({ "lead": lead, "error": error, "text": text });
            self.unreported.push(json!([number, found]));
        }
        Ok(self.numbers.len() > 0)
    }

    fn report(&mut self) -> Value {
        std::mem::take(&mut self.unreported).into()
    }
}
