"""The public function: the web app, the health check and the API reference."""
