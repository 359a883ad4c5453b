//! A list of lists in one allocation.

use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }
}

impl<T> Rows<T> {
    pub fn with_capacity(rows: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        let items = Vec::with_capacity(items);
        Self { starts, items }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len() as u32);
    }

    /// `None` unless `starts` rise from 0 to the number of items.
    pub fn from_parts(starts: Vec<u32>, items: Vec<T>) -> Option<Self> {
        let fits = starts.first() == Some(&0)
            && starts.is_sorted()
            && starts.last() == Some(&(items.len() as u32));
        fits.then_some(Self { starts, items })
    }

    /// Where each row begins among the items, and then where the last ends.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    pub fn shrink_to_fit(&mut self) {
        self.starts.shrink_to_fit();
        self.items.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// Every row's items, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = Row>>(source: I) -> Self {
        let mut rows = Self::default();
        source.into_iter().for_each(|row| rows.push(row));
        rows
    }
}

impl<T> Index<u32> for Rows<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: u32) -> &[T] {
        let row = row as usize;
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

impl<T> IndexMut<u32> for Rows<T> {
    fn index_mut(&mut self, row: u32) -> &mut [T] {
        let row = row as usize;
        &mut self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}
