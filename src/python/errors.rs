//! The exception for each error. Their classes are in `lexgraph/errors.py`.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, import_exception};

use crate::error::Error;

import_exception!(lexgraph.errors, ReadError);
import_exception!(lexgraph.errors, WriteError);
import_exception!(lexgraph.errors, UsageError);
import_exception!(lexgraph.errors, CaseNotFoundError);
import_exception!(lexgraph.errors, NoResultError);

pub(super) fn exception(error: Error) -> PyErr {
    let message = error.to_string().replace("`from`", "`from_`").replace("`with`", "`with_`");
    match error {
        Error::Read(fault) => ReadError::new_err((message, fault.path.into_os_string(), fault.line, fault.row)),
        Error::Write { .. } => WriteError::new_err(message),
        Error::Option { .. } | Error::NeedsDocuments { .. } | Error::Usage(_) | Error::Query { .. } => {
            UsageError::new_err(message)
        }
        Error::Lookup { candidates, .. } => CaseNotFoundError::new_err((message, candidates)),
        Error::NoResult(_) | Error::NoTerms { .. } => NoResultError::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}
