"""The services of Books 4 to 7, each as what it adds to the year loop."""
