"""Finding rules, reading their options, and telling their code apart."""
