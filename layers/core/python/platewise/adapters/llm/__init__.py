"""Language models that speak the OpenAI chat protocol."""
