"""Ray Serve deployments: the HTTP gateway and the model endpoints."""
