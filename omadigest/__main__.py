from omadigest.app.entry import main

main()
