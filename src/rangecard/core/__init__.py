"""What every layer stands on: messages, errors, measures, tables, forms and files. No game lives here."""
