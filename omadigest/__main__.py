from omadigest.app.main import main

main()
