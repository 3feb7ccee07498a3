"""Language models, behind one interface. Each SDK is imported only when its provider is opened."""
